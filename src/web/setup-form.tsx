import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { InputError, messageOf } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { seedOf } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import { RULE_SETS, ruleSetNamed } from "../engine/rule-sets.js";
import type { Rules } from "../engine/rules.js";
import { describeRules, sameGame } from "../engine/rules.js";
import { MOST_SEATS } from "../engine/seating.js";
import { titleOf } from "../notation/box-names.js";
import { LARGEST_RULE_FILE, RULE_FILE_LIMIT, rulesInText } from "../notation/rule-text.js";
import type { GameSetup, Seat } from "../play/seats.js";
import { checkNamesDiffer, humanSeat, LONGEST_NAME } from "../play/seats.js";
import { BOTS } from "./bots.js";
import { Button, FileField, Icon, Switch } from "./parts.js";

interface Choices {
  names: string[];
  bot: string;
  realDice: boolean;
  coach: boolean;
  rules: Rules;
  seed: string;
}

function choicesFrom(last: GameSetup | undefined): Choices {
  const { seats = [{ name: "" }], realDice = true, coach = false, rules = getRules() } = last ?? {};
  const names = seats.flatMap(({ name, bot }: Seat) => (bot ? [] : [name.replace(/^Player \d+$/, "")]));
  return {
    names,
    bot: seats.find((seat: Seat) => Object.hasOwn(BOTS, seat.bot ?? ""))?.bot ?? "",
    realDice,
    coach,
    rules,
    seed: "",
  };
}

function setupFrom({ names, bot, seed, ...rest }: Choices): GameSetup {
  const seats = [
    ...names.map((name, at) => humanSeat(name.trim() || `Player ${at + 1}`)),
    ...(bot ? [{ name: titleOf(bot), bot }] : []),
  ];
  wholeNumber(seats.length, "The number of players with the bot", 1, MOST_SEATS);
  checkNamesDiffer(seats);
  return {
    ...rest,
    seats,
    seed: seedOf(seed.trim() || undefined),
    chosenSeed: seed.trim() !== "",
    game: 1,
    folder: "",
  };
}

async function rulesIn(file: File): Promise<Rules> {
  if (file.size > LARGEST_RULE_FILE) throw new InputError(`Cannot read ${file.name}: ${RULE_FILE_LIMIT}.`);
  return rulesInText(await file.text(), file.name, file.name.replace(/\.[^.]*$/, ""));
}

interface FieldProps {
  choices: Choices;
  change(changes: Partial<Choices>): void;
}

function Players({ choices: { names, bot }, change }: FieldProps): JSX.Element {
  const fields = useRef<HTMLFieldSetElement>(null);
  const known = useRef(names.length);
  const focus = (at: number): void =>
    fields.current?.querySelectorAll<HTMLElement>("input, .halves button")[at]?.focus();
  useLayoutEffect(() => {
    if (names.length > known.current) focus(names.length - 1);
    known.current = names.length;
  }, [names.length]);
  // Enter goes on to the next name, where it would otherwise start the game.
  const onKey = (event: KeyboardEvent, at: number): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    focus(at + 1);
  };
  return (
    <fieldset class="stack" ref={fields}>
      <legend>Players</legend>
      {names.map((name, at) => (
        <div class="row" key={at}>
          <input
            type="text"
            aria-label={`Name of player ${at + 1}`}
            placeholder={`Player ${at + 1}`}
            maxLength={LONGEST_NAME}
            autocomplete="off"
            value={name}
            onKeyDown={(event) => onKey(event, at)}
            onInput={({ currentTarget }) => change({ names: names.with(at, currentTarget.value) })}
          />
          {names.length > 1 && (
            <Button
              class="plain"
              aria-label={`Remove player ${at + 1}`}
              onClick={() => change({ names: names.toSpliced(at, 1) })}
            >
              <Icon name="close" />
            </Button>
          )}
        </div>
      ))}
      <div class="row halves">
        <Button off={names.length >= MOST_SEATS} onClick={() => change({ names: [...names, ""] })}>
          Add a player
        </Button>
        <select aria-label="Bot" value={bot} onChange={({ currentTarget }) => change({ bot: currentTarget.value })}>
          <option value="">No bot</option>
          {Object.entries(BOTS).map(([name, text]) => (
            <option key={name} value={name}>
              {text}
            </option>
          ))}
        </select>
      </div>
    </fieldset>
  );
}

const DiceChoice = ({ choices, change }: FieldProps): JSX.Element => (
  <fieldset>
    <legend>Dice</legend>
    <div class="row halves">
      {[true, false].map((realDice) => (
        <label class="option" key={String(realDice)}>
          <input
            type="radio"
            name="dice"
            checked={choices.realDice === realDice}
            onChange={() => change({ realDice })}
          />
          {realDice ? "Real dice" : "On screen"}
        </label>
      ))}
    </div>
  </fieldset>
);

function RulesChoice({ choices: { rules }, change, broken }: FieldProps & { broken: boolean }): JSX.Element {
  const builtIn = RULE_SETS.find((each) => !broken && each.rules.name === rules.name && sameGame(each.rules, rules));
  return (
    <label class="field">
      <b>Rules</b>
      <select
        value={builtIn ? rules.name : ""}
        onChange={({ currentTarget }) => change({ rules: ruleSetNamed(currentTarget.value) })}
      >
        {RULE_SETS.map(({ rules: { name } }) => (
          <option key={name} value={name}>
            {titleOf(name)}
          </option>
        ))}
        {!builtIn && <option value="">{broken ? "A file that cannot be read" : rules.name}</option>}
      </select>
      {!broken && <small>{builtIn?.summary ?? describeRules(rules)}</small>}
    </label>
  );
}

export function SetupForm({ last, onStart }: { last?: GameSetup; onStart(setup: GameSetup): void }): JSX.Element {
  const [choices, setChoices] = useState(() => choicesFrom(last));
  const [problem, setProblem] = useState<{ text: string }>();
  /** Why the rule file that was picked cannot be played. It stands until other rules are chosen. */
  const [brokenRules, setBrokenRules] = useState<string>();
  const [loaded, setLoaded] = useState<Rules>();
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => void (problem && alert.current?.scrollIntoView({ block: "center" })), [problem]);
  const change = (changes: Partial<Choices>): void => {
    setChoices((before) => ({ ...before, ...changes }));
    setProblem(undefined);
    if (changes.rules) setBrokenRules(undefined);
  };
  const complain = (error: unknown): void => setProblem({ text: messageOf(error) });
  const refuse = (error: unknown): void => {
    setBrokenRules(messageOf(error));
    complain(error);
  };
  const accept = (rules: Rules): void => {
    change({ rules });
    setLoaded(rules);
  };
  const load = (file: File): void => void rulesIn(file).then(accept, refuse);
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      if (brokenRules) throw new InputError(`${brokenRules} Mend it and pick it again, or choose other rules.`);
      onStart(setupFrom(choices));
    } catch (error) {
      complain(error);
    }
  };
  const fields = { choices, change };
  return (
    <form class="panel stack" onSubmit={submit}>
      <h2>New game</h2>
      <Players {...fields} />
      <DiceChoice {...fields} />
      <RulesChoice {...fields} broken={brokenRules !== undefined} />
      <Switch on={choices.coach} onChange={(coach) => change({ coach })}>
        Coach: tell me when a move costs points
      </Switch>
      <details>
        <summary>House rules and seed</summary>
        <FileField label="Rule file" onPick={load} />
        <div role="status">
          {!brokenRules && loaded === choices.rules && (
            <p class="message right">Now playing {describeRules(loaded)}.</p>
          )}
        </div>
        <label class="field">
          <b>Seed, to deal the same dice again</b>
          <input
            type="text"
            autocapitalize="off"
            value={choices.seed}
            onInput={({ currentTarget }) => change({ seed: currentTarget.value })}
          />
        </label>
      </details>
      <div role="alert" ref={alert}>
        {problem && <p class="message error">{problem.text}</p>}
      </div>
      <button type="submit" class="primary">
        Start the game
      </button>
    </form>
  );
}
