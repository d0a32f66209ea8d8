import type { Directives } from "../document.ts";
import { foldSpaces } from "../inline.ts";
import { type Place, placeOf, type Source } from "../source.ts";
import { commentMarker, markersInCode } from "./comment.ts";
import type { Marker } from "./marker.ts";

/** Follows the markers of one document in reading order, and says which of them reach each block and passage. */
export class MarkerTracker {
  /** The marker that skips the whole document. */
  wholeFile?: string;
  #region?: string;
  #pending: Directives = {};
  /** Where one of our own markers stands that has reached nothing yet. */
  #unused?: Place;

  constructor(private readonly warn: (place: Place, message: string) => void) {}

  comment(place: Place, text: string): void {
    const marker = commentMarker(text);
    this.#note(place, marker, text);
    if (/^\s*kibble/i.test(text) && Object.keys(marker.directives ?? {}).length > 0) this.#unused = place;
  }

  /** The directives of a block, which uses up the markers above it. */
  take(code: Source, markers: readonly Marker[]): Directives {
    for (const marker of markers) this.#note(placeOf(code, -1), marker, "kibble: skip");
    for (const { offset, comment } of markersInCode(code.lines)) this.comment(placeOf(code, offset), comment);
    const directives = { ...this.#region && { skip: this.#region }, ...this.#pending };
    this.#pending = {};
    this.#unused = undefined;
    return directives;
  }

  /** Whether the passage that comes now is under a skip. */
  skipsPassage(): boolean {
    if (this.#pending.skip) this.#unused = undefined;
    return Boolean(this.#region ?? this.#pending.skip);
  }

  /** A skip above a table was for the table. */
  endTable(): void {
    const { skip: _, ...others } = this.#pending;
    this.#pending = others;
  }

  /** Our markers do not reach into the next section, where nobody would look for them. Other tools' do. */
  endSection(): void {
    if (this.#unused) this.warn(this.#unused, "this marker has no block below it; put it directly above one");
    if (this.#unused || /^kibble/i.test(this.#pending.skip ?? "")) this.#pending = {};
    this.#unused = undefined;
  }

  #note(place: Place, { directives, region, warnings = [] }: Marker, written: string): void {
    for (const warning of warnings) this.warn(place, warning);
    if (region === "file") this.wholeFile = foldSpaces(written);
    else if (region) this.#region = region === "start" ? foldSpaces(written) : undefined;
    this.#pending = { ...this.#pending, ...directives };
  }
}
