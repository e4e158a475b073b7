/** The dice as they lie on the table. The engine knows only their faces, so positions and holds live here. */
export class Hand {
  faces: number[] = [];
  held: boolean[] = [];
  /** How many moves the game had when these dice were laid out. */
  move = -1;
  /** Which dice the latest roll threw. */
  thrown: boolean[] = [];

  get kept(): number[] {
    return this.faces.filter((_, die) => this.held[die]);
  }

  /** The held positions, from 1. */
  get heldPositions(): number[] {
    return this.held.flatMap((held, die) => (held ? [die + 1] : []));
  }

  /** Lays out the dice of a move. Held dice stay where they are, and the new ones fill the other places. */
  lay(dice: readonly number[], turnStarts: boolean, move: number): void {
    const fresh = [...dice];
    this.held = dice.map((_, die) => {
      const at = !turnStarts && this.held[die] ? fresh.indexOf(this.faces[die]) : -1;
      if (at >= 0) fresh.splice(at, 1);
      return at >= 0;
    });
    this.faces = this.held.map((held, die) => (held ? this.faces[die] : (fresh.shift() as number)));
    this.thrown = this.held.map((held) => !held);
    this.move = move;
  }

  clear(): void {
    this.faces = [];
    this.held = [];
  }

  /** Puts the dice back where they lay, if they are the same dice. */
  arrange({ faces, held }: Pick<Hand, "faces" | "held">): void {
    if (faces.toSorted().join() !== this.faces.toSorted().join() || held.length !== faces.length) return;
    Object.assign(this, { faces, held, thrown: faces.join() === this.faces.join() ? this.thrown : [] });
  }

  /** Holds just these faces, which must be there. */
  holdFaces(faces: readonly number[]): void {
    const positions = this.positionsOf(faces);
    this.held = this.faces.map((_, die) => positions.includes(die + 1));
  }

  toggle(positions: readonly number[]): void {
    this.held = this.held.map((held, die) => held !== positions.includes(die + 1));
  }

  holdAllBut(positions: readonly number[]): void {
    this.held = this.faces.map((_, die) => !positions.includes(die + 1));
  }

  /** Where to find these faces, taking held dice first. */
  positionsOf(faces: readonly number[]): number[] {
    const free = [...this.faces.keys()].sort((a, b) => Number(this.held[b]) - Number(this.held[a]));
    return faces
      .map(
        (face) =>
          free.splice(
            free.findIndex((die) => this.faces[die] === face),
            1,
          )[0] + 1,
      )
      .sort();
  }
}
