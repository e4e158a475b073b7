import { rulesNamed } from "../store/named-rules.js";
import { type Args, textOf } from "./options.js";

export const rulesOf = (args: Args): ReturnType<typeof rulesNamed> => rulesNamed(textOf(args, "rules") ?? "official");
