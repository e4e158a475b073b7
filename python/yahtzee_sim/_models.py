"""Takes a Stable-Baselines3 model as a policy, without importing that library."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import evaluating, to_numpy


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

    def choose(obs: Any, mask: Any) -> Any:
        with evaluating(network):
            liked = _preferences(network, normalizer.normalize_obs(obs) if normalizer else obs)
        return np.where(mask, to_numpy(liked), -np.inf).argmax(1)

    return choose
