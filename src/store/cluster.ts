import { newId } from "../core/mod.ts";

/** The other processes that share the store. */
export interface Cluster {
  /** This process. A restart gets a new id. */
  readonly nodeId: string;
  /** Tells the other nodes, not this one. At most 7,000 bytes; may be lost in an outage. */
  broadcast(channel: string, payload: string): void;
  listen(channel: string, receive: (payload: string) => void): void;
  /** Called after an outage in which broadcasts may have been missed. */
  onReconnect(resync: () => void): void;
  /** Whether this is, for now, the one node that runs the work which must not run twice. */
  leads(): boolean;
  /** Those of `nodeIds` that have stopped, so that their unfinished work can be closed. */
  deadAmong(nodeIds: readonly string[]): Promise<string[]>;
}

/** The cluster of a process that has the store to itself. */
export function soleNode(): Cluster {
  const nodeId = newId();
  return {
    nodeId,
    broadcast: (): void => {},
    listen: (): void => {},
    onReconnect: (): void => {},
    leads: (): boolean => true,
    deadAmong: (nodeIds: readonly string[]): Promise<string[]> =>
      Promise.resolve(nodeIds.filter((id) => id !== nodeId)),
  };
}
