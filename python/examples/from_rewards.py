"""Learns FROM REWARDS ALONE, by Q-learning, with no solver, no planner and no odds of the dice. Needs PyTorch.

What it is told:
- Of the card: the open boxes, whether the Yahtzee box holds points, the upper total, whether that has reached the
  bonus, and the pace, which is how far that total is ahead of par (three of each filled face, under official).
- Of an action: whether it is legal, what it writes in its box, and what it leaves behind: see `parts_of`.
- That keeping all the dice is pointless.
The reward is the game's own points, with no shaping. It finds out from them what the bonuses are worth.

To enter the saved policy in a match, make a file of these lines and give it to --agent:

    import torch, yahtzee_sim
    yahtzee_sim.serve(policy=torch.export.load("policy.pt2"))
"""

import argparse
import itertools
import math
from pathlib import Path

import torch
from torch import Tensor, nn

import yahtzee_sim

UPPER_BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
FACES = range(1, 7)
WIDTHS = [128, 128, 128, 64]
PEAK_RATE = 0.002
# Adam moves all weights at about one speed, so these scales set how fast each kind of value is learned. The card's must
# lead, or rarely tried actions fall behind as all values grow. With too small a scale for actions, it misses the bonus.
CARD_SCALE, ACTION_SCALE = 60.0, 8.0
# The pace is a share of what the bonus needs. It goes in as a thermometer with these marks.
PACE_STEP = 0.025
PACE_MARKS = PACE_STEP * torch.arange(-16, 10)
# The output for a turn before its first roll.
START = 0
RULED_OUT = -1e4

Parts = tuple[tuple[str | int, ...], ...]


def faces_of(boxes: list[str]) -> list[int]:
    """The face that each box counts, or 0 for a lower box."""
    return [UPPER_BOXES.index(box) + 1 if box in UPPER_BOXES else 0 for box in boxes]


def parts_of(roll: tuple[int, ...], rolls_left: int, box_faces: list[int]) -> list[Parts]:
    """For each action, what it leaves behind. Actions with the same parts are one output of the network.

    Outputs with a part in common share its weights, so keeping 5 5 6 also teaches something about keeping 5 5.
    """
    actions: list[Parts] = []
    for bits in range(2 ** len(roll)):
        kept = [face for die, face in enumerate(roll) if bits >> die & 1]
        is_reroll = rolls_left > 0 and len(kept) < len(roll)
        actions.append(tuple(("keep", rolls_left, face, kept.count(face)) for face in FACES) if is_reroll else ())
    for box, face in enumerate(box_faces):
        actions.append((("box", box), ("dice of its face", box, roll.count(face)), ("all alike", len(set(roll)) == 1)))
    return actions


class Network(nn.Module):
    """It sees only the card, and gives the points to come after anything that an action could leave behind.

    The dice only choose among these outputs. So it runs once a turn, and what it learns of one roll serves many.
    """

    def __init__(self, envs: yahtzee_sim.YahtzeeVectorEnv) -> None:
        super().__init__()
        self.layout, self.dice, self.rolls = envs.layout, envs.rules["dice"], envs.rules["rolls"]
        self.first_box = 2**self.dice
        box_faces = faces_of(envs.boxes)
        self.pars = torch.tensor(box_faces) / max(1, sum(box_faces))

        # A roll is looked up by its count of each face, read as the digits of one number.
        rolls = list(itertools.combinations_with_replacement(FACES, self.dice))
        self.digits = (self.dice + 1.0) ** torch.arange(6)
        self.roll_numbers = torch.zeros((self.dice + 1) ** 6, dtype=torch.long)
        for number, roll in enumerate(rolls):
            self.roll_numbers[sum((self.dice + 1) ** (face - 1) for face in roll)] = number

        outputs: dict[Parts, int] = {(): START}
        positions = [parts_of(roll, left, box_faces) for roll in rolls for left in range(self.rolls)]
        self.output_table = torch.tensor([[outputs.setdefault(each, len(outputs)) for each in at] for at in positions])
        parts = dict.fromkeys(part for output in outputs for part in output)
        self.sharing = torch.tensor([[CARD_SCALE] + [ACTION_SCALE * (p in each) for p in parts] for each in outputs])

        self.body = nn.Sequential()
        for inputs, width in itertools.pairwise([len(box_faces) + 3 + len(PACE_MARKS), *WIDTHS]):
            layer = nn.Linear(inputs, width)
            nn.init.kaiming_uniform_(layer.weight)
            self.body.extend([layer, nn.SiLU()])
        # A last input of 1 gives each output a bias.
        self.body.append(nn.ConstantPad1d((0, 1), 1.0))
        self.own = nn.Parameter(torch.zeros(len(outputs), WIDTHS[-1] + 1))
        self.shared = nn.Parameter(torch.zeros(1 + len(parts), WIDTHS[-1] + 1))

    def cards(self, obs: Tensor) -> Tensor:
        """All that the network sees, from -1 to 1."""
        is_open, scored, upper = (obs[:, self.layout[name]] for name in ("open", "yahtzee_scored", "upper_total"))
        has_bonus = (upper >= 1).float()
        pace = upper + is_open @ self.pars[:, None] - 1
        thermometer = ((pace + has_bonus - PACE_MARKS) / PACE_STEP).clamp(0, 1)
        return 2 * torch.cat([is_open, scored, upper, has_bonus, thermometer], 1) - 1

    def output_weights(self) -> Tensor:
        return ACTION_SCALE * self.own + self.sharing @ self.shared

    def all_outputs(self, cards: Tensor) -> Tensor:
        return nn.functional.linear(self.body(cards), self.output_weights())

    def some_outputs(self, cards: Tensor, numbers: Tensor) -> Tensor:
        """A turn teaches only the few outputs that it tried, so learning need not pay for the rest."""
        weights = nn.functional.embedding(numbers, self.output_weights())
        outputs: Tensor = (weights * self.body(cards)[:, None]).sum(2)
        return outputs

    def rolls_left(self, obs: Tensor) -> Tensor:
        return obs[:, self.layout["rolls_left"]].argmax(1)

    def output_numbers(self, obs: Tensor) -> Tensor:
        """Which output speaks for each action."""
        counts = (obs[:, self.layout["counts"]] * self.dice).round()
        roll = self.roll_numbers[(counts @ self.digits).long()]
        return self.output_table.index_select(0, roll * self.rolls + self.rolls_left(obs))

    def values(self, obs: Tensor, mask: Tensor, to_come: Tensor) -> Tensor:
        """For each action, what it writes now plus the points to come after it."""
        values = to_come + nn.functional.pad(50 * obs[:, self.layout["pays"]], (self.first_box, 0))
        # Keeping all the dice only wastes a roll.
        values[:, self.first_box - 1] = RULED_OUT
        return values + RULED_OUT * (1 - mask.float())

    def action_values(self, obs: Tensor, mask: Tensor) -> Tensor:
        return self.values(obs, mask, self.all_outputs(self.cards(obs)).gather(1, self.output_numbers(obs)))

    def forward(self, obs: Tensor, mask: Tensor) -> Tensor:
        return self.action_values(obs, mask).argmax(1)


def games_for(games: int, rules: str) -> yahtzee_sim.YahtzeeVectorEnv:
    """A longer run gets both more batches and larger ones. Staggered games put early and late turns in each."""
    at_once = max(2, math.isqrt(games // 2))
    return yahtzee_sim.YahtzeeVectorEnv(at_once, rules, staggered=True, autoreset_mode="SameStep")


def explore(values: Tensor, progress: float) -> Tensor:
    """Mostly draws actions that look good, but now and then any, or one that it misjudges would stay so."""
    temperature = 1.5 - 0.8 * progress
    # The floor keeps exp from numbers so small that processors are slow with them.
    gaps = ((values - values.amax(1, keepdim=True)) / temperature).clamp(min=-30)
    weights = (gaps.exp() + 0.005 * (1 - progress)) * (values > RULED_OUT / 2)
    # This is several times quicker than torch.multinomial.
    sums = weights.cumsum(1)
    return torch.searchsorted(sums, (1 - torch.rand(len(sums), 1)) * sums[:, -1:])[:, 0]


@torch.enable_grad()
def learn(network: Network, optimizer: torch.optim.Optimizer, cards: Tensor, tried: Tensor, targets: Tensor) -> None:
    """One step of Adam on some finished turns. The target of a roll that was not taken is NaN."""
    errors = (network.some_outputs(cards, tried) - targets).nan_to_num()
    optimizer.zero_grad()
    errors.square().sum().backward()  # type: ignore[no-untyped-call]
    optimizer.step()


@torch.no_grad()
def train(network: Network, envs: yahtzee_sim.YahtzeeVectorEnv, games: int, seed: int) -> None:
    """Learns from each turn of exactly this many games, once, as the turn ends."""
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    # A seed in words keeps these dice apart from those of any numbered benchmark.
    observed, info = envs.reset(options={"seed": f"training-{seed}"})
    obs = torch.from_numpy(observed)
    every = torch.arange(envs.num_envs)
    game_numbers, finished = every.clone(), 0
    # Each game's turn so far. Column n is for the action with n rolls left, and the last column for the turn's start.
    cards = network.cards(obs)
    outputs = network.all_outputs(cards)
    tried = torch.full((envs.num_envs, network.rolls + 1), START)
    targets = torch.full(tried.shape, torch.nan)

    while finished < games:
        progress = finished / games
        optimizer.param_groups[0]["lr"] = PEAK_RATE * min(0.03 + 30 * progress, 1 - progress)

        left, numbers = network.rolls_left(obs), network.output_numbers(obs)
        to_come = outputs.gather(1, numbers)
        values = network.values(obs, torch.from_numpy(info["action_mask"]), to_come)
        # The keep or the start that led to this roll was worth as much as the best action now.
        targets[every, left + 1] = values.amax(1)
        actions = explore(values, progress)
        tried[every, left] = numbers[every, actions]
        written = values[every, actions] - to_come[every, actions]
        observed, paid, terminated, _, info = envs.step(actions)
        obs, rewards, ended = map(torch.from_numpy, (observed, paid, terminated))

        # Beyond what it wrote, a box was worth any bonus that came with it, and the start of the next turn.
        scored = every[actions >= network.first_box]
        next_cards = network.cards(obs[scored])
        outputs[scored] = network.all_outputs(next_cards)
        targets[scored, left[scored]] = (rewards - written + outputs[:, START] * ~ended)[scored]

        # The games do not end together, so those past the last are played but teach nothing.
        counted = scored[game_numbers[scored] < games]
        learn(network, optimizer, cards[counted], tried[counted], targets[counted])
        cards[scored], targets[scored] = next_cards, torch.nan
        finished += int(ended[counted].sum())
        game_numbers += envs.num_envs * ended
        if 5 * finished // games > int(5 * progress):
            print(f"{finished:,} games: it expects {outputs[ended, START].mean():.1f} points", flush=True)


def save(network: Network, envs: yahtzee_sim.YahtzeeVectorEnv, path: Path) -> None:
    """An exported network plays without this file."""
    obs, info = envs.reset()
    example = torch.from_numpy(obs), torch.from_numpy(info["action_mask"] == 1)
    any_batch = {0: torch.export.Dim("games")}
    torch.export.save(torch.export.export(network, example, dynamic_shapes=(any_batch, any_batch)), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="?", type=int, default=1_000_000, help="games to learn from (a million)")
    parser.add_argument("rules", nargs="?", default="official", help="a rule set's name or file (official)")
    parser.add_argument("--seed", type=int, default=1, help="for the weights, the exploring and the dice (1)")
    parser.add_argument("--out", type=Path, default="policy.pt2", help="a new file for the policy (policy.pt2)")
    args = parser.parse_args()
    if args.games < 1:
        parser.error(f"games must be 1 or more, not {args.games}.")
    if args.out.exists() or not args.out.parent.is_dir() or args.out.suffix != ".pt2":
        parser.error(f"cannot save to {args.out}. Give --out a new .pt2 file, in a folder that exists.")
    try:
        envs = games_for(args.games, args.rules)
    except (ValueError, yahtzee_sim.YahtzeeSimError) as error:
        parser.error(str(error))

    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = Network(envs)
    train(network, envs, args.games, args.seed)
    save(network, envs, args.out)
    mean = yahtzee_sim.evaluate(network, games=20_000, rules=args.rules)["agents"][0]["mean"]
    print(f"From rewards alone: {mean:.1f} points over 20,000 fresh games. The policy is in {args.out}.")


if __name__ == "__main__":
    main()
