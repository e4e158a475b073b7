/** The moves that a statement speaks of, and what it does with each. */

import type { Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { type Phrase, phraseAt, scoring, VERB } from "./phrases.js";
import type { Statement } from "./unwrap.js";

/**
 * The first four give a move as the answer: under a label such as `Move:`, on a line of its own, as what the model will
 * do, or as an order in a sentence. An `aside` is about a later roll.
 */
export type Stance = "labelled" | "bare" | "chosen" | "ordered" | "weighed" | "offered" | "rejected" | "aside";

export interface Mention extends Phrase {
  stance: Stance;
  /** The place of its statement. */
  at: number;
  listed: boolean;
}

const LONGEST_STATEMENT = 600;

const LABEL_WORD =
  "(?:answer|move|decision|action|choice|play|recommendation|verdict|conclusion|response|output|final|result)";
/** A label is a whole clause. `One possible move:` is none. */
const LABEL = new RegExp(
  `(?:^|[,:] |\\b(?:so|thus|therefore) )(?:(?:so|my|the|your|our|final|best|optimal|recommended|chosen|correct|corrected|revised|here's|here is) )*${LABEL_WORD}(?: is| will be| would be)?\\s*(?:[:=→–—-]+>?\\s*|$)$`,
);
const FILLER =
  "(?:ok|okay|well|alright|actually|just|simply|now|definitely|clearly|instead|rather|still|please|finally|also|obviously|probably|go ahead and|go(?:ing)? with|stick(?:ing)? with|stop (?:\\w+ )?and|here|really|gladly|happily)";
const WILL =
  "(?:i think |i guess |i believe )?(?:(?:i|we|you)(?:'ll|'d|'m|'re|'ve| will| would| shall| should| must| am| are| have)?" +
  `(?: ${FILLER})*(?: (?:going to|gonna|have to|need to|want to|like to|choose to|decided? to|opt to|prefer to|forced to|to|recommend|suggest|say))?` +
  "|let's|let me|time to|(?:it's |it is )?(?:best|better) to|it makes (?:the most )?sense to" +
  "|(?:the|my|your) (?:[\\w-]+ ){0,3}(?:move|play|choice|option|strategy|decision|bet|answer|action|approach|thing)(?: \\w+){0,3} (?:is|would be|will be)(?: \\w+ly)?(?: to)?)";
const CHOOSING = new RegExp(`^(?:${FILLER} )*(${WILL} )?(?:${FILLER} )*$`);

/** After one of these, a sentence starts afresh. */
const TURN = /^.*\b(?:but|so|therefore|thus|hence)\b,? /;
const CONDITION =
  /\b(?:if|unless|otherwise|later|afterwards?|eventually|then|next (?:turn|roll|time))\b|^(?:when|once|after (?:that|this|the \w*roll)|next)\b/;
const ALTERNATIVE = /\b(?:or|either|alternatively|maybe|perhaps)\b[^,]*$|^(?:or|alternatively|maybe|perhaps)\b/;
const DENIAL =
  /(?:\bnot|n't|\bnever|\bavoid|\bthan|\binstead of|\bno (?:point|need|reason)|\bwithout|\bcannot)\b[^,:]*$/;
const SCORN =
  /^[^,]*\b(?:is|be|seems|was) (?:a |too |not |clearly )*(?:bad|worse|wrong|mistake|waste|wasteful|poor|weak|illegal|not)\b|^\W*(?:no|nope|not)\b/;
/** What may follow a move that is given: nothing, or its purpose. */
const PURPOSE =
  /^\W*$|^ ?[,:(#/–—→-]|^ (?:and|to|for|since|because|as|so|in|with|while|which|now|here|this|then|hoping|aiming|going|rather|instead|from|right|please|again|it is)\b/;

function stanceOf(
  lead: string,
  verb: string,
  { tail }: Phrase,
  { text, alone }: Statement,
  isLabelled: boolean,
): Stance {
  const sentence = lead.replace(TURN, "");
  const clause = sentence.replace(/^.*(?:[,:–—→]|[=-]>| -) ?/, "");
  if (DENIAL.test(sentence) || SCORN.test(tail)) return "rejected";
  if (ALTERNATIVE.test(sentence) || text.endsWith("?") || /^,? or\b/.test(tail)) return "offered";
  const choosing = CHOOSING.exec(clause);
  if (choosing && (LABEL.test(lead.slice(0, lead.length - clause.length)) || (isLabelled && lead === clause)))
    return "labelled";
  if (CONDITION.test(sentence) || /^,? (?:if|later|next|unless)\b/.test(tail)) return "aside";
  if (/^ (?:is|looks|seems)(?: \w+)? (?:the )?(?:best|optimal|right|strongest|correct|my)\b/.test(tail))
    return "chosen";
  if (
    !choosing ||
    !PURPOSE.test(tail) ||
    /^(?:(?:option|choice|plan|strategy) \w\b|alternative\b|runner|second.best)/.test(lead)
  )
    return "weighed";
  if (choosing[1]) return "chosen";
  const isWhole = !/[\p{L}\d]/u.test(tail.replace(/\(.*\)/, ""));
  if (verb.endsWith("ing") && !isWhole) return "weighed";
  return alone && isWhole && !/\p{L}/u.test(lead) ? "bare" : "ordered";
}

/** Under a label, a box needs no verb. A move that cannot be read there is still the answer, and has no readings. */
function underLabel(tables: RuleTables, position: Position, words: string): Phrase | undefined {
  const box = scoring(tables, position, words);
  if (box && !/\p{L}/u.test(box.tail)) return box;
  return /^(keep|hold|re-?roll|score)\b/.test(words) ? { readings: [], tail: "" } : undefined;
}

/** As in `score twos and full-house`. */
function namesAnotherBox(tables: RuleTables, position: Position, { readings, tail }: Phrase): boolean {
  const [, rest] = /^(?:,| and| &| \+|\/) ?(.*)/.exec(tail) ?? [];
  const other = rest && readings.some((reading) => "score" in reading) && scoring(tables, position, rest);
  return Boolean(other && !/\p{L}/u.test(other.tail) && JSON.stringify(other.readings) !== JSON.stringify(readings));
}

/** Those of the statements from this one on. */
export function mentionsIn(
  tables: RuleTables,
  position: Position,
  statements: readonly Statement[],
  from = 0,
): Mention[] {
  return statements.flatMap((statement, at) => {
    if (at < from) return [];
    const text = statement.text.slice(-LONGEST_STATEMENT);
    const { listed } = statement;
    const isLabelled = at > 0 && LABEL.test(statements[at - 1].text);
    const isOffered = /^\W*(?:or|alternatively|alternative|if you|otherwise)\b(?:\W*|.*:)$/.test(
      statements[at - 1]?.text ?? "",
    );
    const found: Mention[] = [];
    let end = 0;
    for (const verb of text.matchAll(VERB)) {
      const phrase = verb.index < end ? undefined : phraseAt(tables, position, verb as RegExpExecArray);
      if (!phrase) continue;
      const lead = text.slice(end, verb.index).replace(/^\W+(?=\w|$)/, end > 0 ? "$&" : "");
      const last = found.at(-1);
      // In "keep 6 6 and reroll 1 2 4", the second says the first again. Any other move that follows is not given.
      const restates = last && /^,? ?(and )?\(?$/.test(lead) && !verb[3] && !("score" in last.readings[0]);
      const own = stanceOf(lead, verb[0], phrase, statement, isLabelled);
      const follows = last && !TURN.test(lead) && own !== "offered" && own !== "rejected" && own !== "labelled";
      const isSecond =
        last && lead === " and " && verb[0] === "score" && !/\b(?:later|next|after|if)\b/.test(phrase.tail);
      const isOneOfTwo = isOffered || isSecond || namesAnotherBox(tables, position, phrase);
      const stance = restates ? last.stance : isOneOfTwo ? "offered" : follows ? "aside" : own;
      found.push({ ...phrase, stance, at, listed });
      end = text.length - phrase.tail.length;
    }
    if (found.length > 0) return found;
    const [, label = "", words = text] = /^(.*?:) ?(.*)$/.exec(text) ?? [];
    const phrase = (label ? LABEL.test(label) : isLabelled) && underLabel(tables, position, words);
    return phrase ? [{ ...phrase, stance: "labelled" as const, at, listed }] : [];
  });
}
