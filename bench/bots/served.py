import numpy as np

import yahtzee_sim


def policy(obs, mask):
    """Uses every roll, then takes the first legal box."""
    return np.where(mask[:, 0], 24, mask.argmax(1))


if __name__ == "__main__":
    yahtzee_sim.serve(policy=policy)
