import json
import sys


def decide(view):
    if view["rollsLeft"] > 0:
        return {"keep": [face for face in view["dice"] if face == 6]}
    return {"score": view["choices"][0]["category"]}


for line in sys.stdin:
    print(json.dumps({"actions": [decide(view) for view in json.loads(line)["views"]]}), flush=True)
