/** An issue is named by whatever `create` gave: a path, an address or a key. Every call throws if it fails. */
export interface Tracker {
  /** The issue, open or closed, whose description holds the marker. */
  find(marker: string): Promise<string | undefined>;
  create(title: string, body: string, marker: string): Promise<string>;
  /** Whether its description or a comment holds the marker. */
  holds(issue: string, marker: string): Promise<boolean>;
  comment(issue: string, body: string): Promise<void>;
}
