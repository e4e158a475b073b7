import { savedForm } from "../play/saved-form.js";
import type { Session, Step } from "../play/session.js";
import type { Answers, Question, Reply } from "./worker.js";

/** Asks the worker about a game as it stands now. */
export class SolverClient {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;
  private failure: string | undefined;

  constructor(code: string) {
    this.worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    this.worker.onmessage = ({ data }: MessageEvent<Reply>): void => this.waiting.get(data.id)?.(data);
    this.worker.onerror = ({ message }): void => {
      this.failure = message || "it did not start";
      for (const [id, settle] of this.waiting) settle({ id, error: this.failure });
    };
  }

  async ask<About extends keyof Answers>(
    about: About,
    session: Session,
    step?: Step,
  ): Promise<ReturnType<Answers[About]>> {
    if (this.failure) throw new Error(this.failure);
    const id = this.asked++;
    this.worker.postMessage({ id, about, saved: savedForm(session), step } satisfies Question);
    const { answer, error } = await new Promise<Reply>((settle) => this.waiting.set(id, settle));
    this.waiting.delete(id);
    if (error !== undefined) throw new Error(error);
    return answer as ReturnType<Answers[About]>;
  }
}
