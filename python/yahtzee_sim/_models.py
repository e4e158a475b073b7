"""Takes a Stable-Baselines3 model as a policy, without importing that library."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import to_numpy
from ._modules import evaluating


def _preferences(network: Any, obs: Any) -> Any:
    """By game and action. The highest is what `predict(obs, deterministic=True)` gives."""
    tensor, _ = network.obs_to_tensor(obs)
    if hasattr(network, "q_net"):
        return network.q_net(tensor)
    if hasattr(network, "quantile_net"):
        return network.quantile_net(tensor).mean(1)
    if hasattr(network, "get_distribution") and len(inspect.signature(network.get_distribution).parameters) <= 2:
        return network.get_distribution(tensor).distribution.logits
    raise TypeError(f"Cannot read the choices of a {type(network).__name__}. Give a function of (obs, mask) instead.")


def _was_normalized(model: Any) -> bool:
    """Whether a model was trained on observations that `VecNormalize` had changed."""
    original, seen = getattr(model, "_last_original_obs", None), getattr(model, "_last_obs", None)
    if original is None:
        return False
    if seen is not None:
        # No entry of our own observations is negative.
        return bool(np.min(seen) < 0)
    # Loading with an environment forgets what it saw. A model with a replay buffer keeps originals in any case.
    return not hasattr(model, "replay_buffer")


def policy_of_model(given: Any) -> Callable[..., Any] | None:
    """For a model, its `policy` or its `predict`: the function that takes the legal action that it likes best."""
    policies = sys.modules.get("stable_baselines3.common.policies")
    if policies is None:
        return None
    model = given.__self__ if getattr(given, "__name__", None) == "predict" and inspect.ismethod(given) else given
    network = getattr(model, "policy", model)
    if not isinstance(network, policies.BasePolicy):
        return None
    normalizer = model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None
    if normalizer is None and _was_normalized(model):
        raise ValueError(
            "This model was trained under VecNormalize, and would play badly without it. Load it as: "
            f'{type(model).__name__}.load("model.zip", env=VecNormalize.load("vecnormalize.pkl", make_vec_env()))'
        )

    def choose(obs: Any, mask: Any) -> Any:
        with evaluating(network):
            liked = _preferences(network, normalizer.normalize_obs(obs) if normalizer else obs)
        return np.where(mask, to_numpy(liked), -np.inf).argmax(1)

    return choose
