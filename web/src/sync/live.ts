/**
 * Keeps cached queries current by applying frames to them. A frame is one message from the event
 * socket: a stored event, or a signal that is not stored.
 */
import { queryOptions, type Query, type QueryKey } from "@tanstack/react-query";
import { isClash, type Frame } from "@/api";
import { cache, reloadCache } from "./cache";

/**
 * Returns the state after a frame. It is pure, and returns the same state for a frame that does not
 * concern it. It may be given frames that its state already reflects, in order, and must end where
 * it would have without them.
 */
export type Reducer<State> = (state: State, frame: Frame) => State;

interface Liveness<State> {
  apply?: Reducer<State>;
  /** Whether a frame says that the state has changed, but not how. The query then loads again. */
  outdatedBy?: (frame: Frame, state?: State) => boolean;
}

interface LiveOptions<State> extends Liveness<State> {
  queryKey: QueryKey;
  load: () => Promise<State>;
  /**
   * Caches it only while in use. This is for state that can change with no frame, as when a grant
   * expires.
   */
  transient?: boolean;
}

type WithoutPosition<F> = F extends Frame ? Omit<F, "position"> : never;

/** For each request in flight, the frames that have arrived since it was sent. */
const recordings = new Set<Frame[]>();

/**
 * Defines a query that follows the event log. Frames that arrive during a load are applied to its
 * answer.
 */
export function liveQuery<State>(options: LiveOptions<State>) {
  const { queryKey, load, apply = (state) => state, outdatedBy = () => false } = options;
  return queryOptions({
    queryKey,
    meta: { apply, outdatedBy },
    ...(options.transient && { gcTime: 0 }),
    queryFn: async () => {
      const { answer, frames } = await record(load);
      // After a timeout, because storing this answer marks the query as current.
      if (frames.some((frame) => outdatedBy(frame, answer))) {
        setTimeout(() => void cache.invalidateQueries({ queryKey }));
      }
      return frames.reduce<State>((state, frame) => apply(state, frame), answer);
    },
  });
}

/**
 * Awaits a request that changes something, and applies its answer at once, as the event that it
 * will cause.
 */
export async function write<Answer>(
  request: Promise<Answer>,
  asEvent: (answer: Answer) => WithoutPosition<Frame> | WithoutPosition<Frame>[],
): Promise<Answer> {
  const { answer, frames } = await record(() => request).catch((error: unknown) => {
    // The cache may have missed the other change, and the form shows that from the cache.
    if (isClash(error)) reloadCache();
    throw error;
  });
  for (const event of [asEvent(answer)].flat()) receive({ ...event, position: 0 } as Frame);
  // These may be newer than the answer, so they have the last word.
  frames.forEach(receive);
  return answer;
}

export function receive(frame: Frame): void {
  for (const frames of recordings) frames.push(frame);
  for (const query of cache.getQueryCache().getAll()) update(query, frame);
}

function update(query: Query, frame: Frame): void {
  const { apply, outdatedBy }: Liveness<unknown> = query.meta ?? {};
  const { data, status } = query.state;
  if (apply && data !== undefined) {
    const next = apply(data, frame);
    if (next !== data) cache.setQueryData(query.queryKey, next);
  }
  if (outdatedBy?.(frame, data) || (status === "error" && isReconnection(frame))) loadAgain(query);
}

function loadAgain(query: Query): void {
  // A load in flight has recorded the frame, and will follow itself with another.
  if (query.state.fetchStatus !== "idle") return;
  if (query.isActive()) void cache.refetchQueries({ queryKey: query.queryKey, exact: true });
  else cache.getQueryCache().remove(query);
}

/**
 * Whether a frame marks a new connection. Signals are not replayed, so that outdates all state that
 * they carry.
 */
export function isReconnection(frame: Frame): boolean {
  return frame.type === "caught_up";
}

async function record<Answer>(request: () => Promise<Answer>) {
  const frames: Frame[] = [];
  recordings.add(frames);
  try {
    return { answer: await request(), frames };
  } finally {
    recordings.delete(frames);
  }
}
