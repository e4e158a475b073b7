"""Collects the commonest face, then takes the box that pays most. Plenty to improve!"""

import json
import sys
from typing import Any

GOOD_ENOUGH = 25


def decide(view: dict[str, Any], params: dict[str, Any]) -> dict[str, Any]:
    # For random choices, use random.Random(view["agentSeed"]) so that runs repeat.
    dice = view["dice"]
    best = max(view["choices"], key=lambda choice: choice["points"])
    if view["rollsLeft"] == 0 or best["points"] >= params.get("enough", GOOD_ENOUGH):
        return {"score": best["category"]}

    commonest = max(dice, key=lambda face: (dice.count(face), face))
    return {"keep": [die for die in dice if die == commonest]}


# Each line brings views from many games, and gets one line back. Print anything else to sys.stderr.
for line in sys.stdin:
    request = json.loads(line)
    actions = [decide(view, request["params"]) for view in request["views"]]
    print(json.dumps({"actions": actions}), flush=True)
