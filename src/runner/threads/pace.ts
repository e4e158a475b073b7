import type { AgentHost } from "../../bots/host.js";
import type { SeatPlayer } from "../../bots/seat-player.js";
import { sum } from "../../common/numbers.js";
import { isSlow } from "../../job/job.js";

/** How long the players of one task take over their moves. */
export class Pace {
  private readonly began: number;
  /** By place: the moves that were made in an earlier try, and what they took then. */
  private readonly restored: { decisions: number; seconds: number }[];

  constructor(
    readonly host: AgentHost,
    readonly players: readonly SeatPlayer[],
    /** It gets the time that is left over. */
    private readonly untimed: SeatPlayer | undefined,
    /** What earlier tasks have shown, if there were any. */
    private readonly knownSlow: boolean | undefined,
  ) {
    this.began = host.now;
    this.restored = players.map(() => ({ decisions: 0, seconds: 0 }));
  }

  isSlow(): boolean {
    return (
      this.knownSlow ??
      this.players.some((player) => isSlow({ seconds: this.secondsOf(player), decisions: player.decisions }))
    );
  }

  secondsAMove(player: SeatPlayer): number {
    return this.secondsOf(player) / Math.max(1, player.decisions);
  }

  addRestoredMove(place: number, seconds: number): void {
    this.restored[place].decisions++;
    this.restored[place].seconds += seconds;
  }

  /** Leaves each player with all its decisions and its time, once the task is over. */
  settle(): void {
    if (this.untimed) this.untimed.seconds = this.secondsOf(this.untimed);
    for (const [place, player] of this.players.entries()) {
      player.decisions += this.restored[place].decisions;
      player.seconds += this.restored[place].seconds;
    }
  }

  private secondsOf(player: SeatPlayer): number {
    if (player !== this.untimed) return player.seconds;
    const others = sum(this.players.map(({ seconds, overhead }) => seconds + overhead));
    return Math.max(0, this.host.now - this.began - others);
  }
}
