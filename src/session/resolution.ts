export interface Size {
  width: number;
  height: number;
}

/** Sides are multiples of this, so that every draft has exactly the picture's shape and refits no cascade. */
const QUARTERS = 4;
const SLOW_MS = 50;
const COMFORTABLE_MS = 40;
/** Below this, a second frame on the GPU's queue adds no lag that can be felt. */
const QUICK_MS = 25;

/** The picture's pixels for a box of CSS pixels. */
export function pictureSize(box: Size, pixelRatio: number): Size {
  const side = (length: number): number => Math.max(Math.floor((length * pixelRatio) / QUARTERS), 1) * QUARTERS;
  return { width: side(box.width), height: side(box.height) };
}

/** Finds the resolution at which an adapter keeps up with the pointer. */
export class DraftScale {
  private quarters: number;
  private previousMs = 0;
  /** Whether one of the last two frames was quick. */
  quick = false;

  constructor(software: boolean) {
    this.quarters = software ? 1 : QUARTERS;
  }

  of({ width, height }: Size): Size {
    return { width: (width / QUARTERS) * this.quarters, height: (height / QUARTERS) * this.quarters };
  }

  /** Takes the time of a frame drawn at the present scale. The scale drops after two slow frames in a row. */
  record(ms: number): void {
    const before = this.quarters;
    const best = Math.min(ms, this.previousMs);
    this.quick = (best || ms) < QUICK_MS;
    const worstIfRaised = Math.max(ms, this.previousMs) * ((before + 1) / before) ** 2;
    if (best > SLOW_MS) this.quarters = Math.max(Math.floor(before * Math.sqrt(SLOW_MS / best)), 1);
    else if (best > 0 && worstIfRaised < COMFORTABLE_MS) this.quarters = Math.min(before + 1, QUARTERS);
    this.previousMs = this.quarters === before ? ms : 0;
  }
}
