"""Writes perfect play as chats, for fine-tuning a language model: python fine_tuning.py [GAMES] > chats.jsonl"""

import json
import sys

import yahtzee_sim

games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
text, solver = yahtzee_sim.Text(), yahtzee_sim.Solver()
envs = yahtzee_sim.YahtzeeVectorEnv(games)
obs, info = envs.reset(seed=1)
playing = info["total"] == 0

while playing.any():
    actions = solver.action_values(obs).argmax(1)
    for prompt, move in zip(text.prompts(obs[playing]), text.moves(obs[playing], actions[playing]), strict=True):
        print(json.dumps({"messages": [{"role": "user", "content": prompt}, {"role": "assistant", "content": move}]}))
    obs, _rewards, ended, _truncated, info = envs.step(actions)
    playing &= ~ended
