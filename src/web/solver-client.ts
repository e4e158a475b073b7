import type { Answers, Reply, Request } from "./worker.js";

/** Asks the worker, so that no solve holds up a tap. */
export class SolverClient {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;
  private failure: string | undefined;

  constructor(code: string) {
    this.worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    this.worker.onmessage = ({ data }: MessageEvent<Reply>): void => this.waiting.get(data.id)?.(data);
    this.worker.onerror = ({ message }): void => {
      this.failure = `The solver failed: ${message || "it did not start"}. Reload the page, or try a newer browser.`;
      for (const [id, settle] of this.waiting) settle({ id, error: this.failure });
    };
  }

  async ask<About extends keyof Answers>(
    about: About,
    ...args: Parameters<Answers[About]>
  ): Promise<ReturnType<Answers[About]>> {
    if (this.failure) throw new Error(this.failure);
    const id = this.asked++;
    this.worker.postMessage({ id, about, args } satisfies Request);
    const { answer, error } = await new Promise<Reply>((settle) => this.waiting.set(id, settle));
    this.waiting.delete(id);
    if (error !== undefined) throw new Error(error);
    return answer as ReturnType<Answers[About]>;
  }
}
