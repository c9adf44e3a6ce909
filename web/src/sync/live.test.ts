import { QueryObserver } from "@tanstack/react-query";
import { afterEach, expect, test, vi } from "vitest";
import type { Run } from "@/api";
import { applyToLiveRuns } from "@/entities/runs/reducers";
import { frame, run } from "@/test-kit/samples";
import { cache } from "./cache";
import { isReconnection, liveQuery, receive, write } from "./live";

afterEach(() => cache.clear());

const runsQuery = (loaded: Run[]) =>
  liveQuery({ queryKey: ["runs"], load: () => Promise.resolve(loaded), apply: applyToLiveRuns });

test("a frame that overtakes a load is not lost", async () => {
  const loading = cache.query(runsQuery([run()]));

  receive(frame("run.updated", run({ state: "running" })));

  expect(await loading).toMatchObject([{ state: "running" }]);
});

test("a write shows its answer at once", async () => {
  await cache.query(runsQuery([]));

  await write(Promise.resolve(run()), (data) => ({ type: "run.created", data }));

  expect(cache.getQueryData(["runs"])).toEqual([run()]);
});

test("a write's answer does not undo a frame that overtook it", async () => {
  await cache.query(runsQuery([]));
  const writing = write(Promise.resolve(run()), (data) => ({ type: "run.created", data }));

  receive(frame("run.updated", run({ state: "completed" })));
  await writing;

  expect(cache.getQueryData(["runs"])).toEqual([]);
});

test("a load that is outdated on its way is followed by exactly one more", async () => {
  let loads = 0;
  const query = liveQuery({
    queryKey: ["n"],
    load: () => Promise.resolve(++loads),
    outdatedBy: isReconnection,
  });
  const unsubscribe = new QueryObserver(cache, query).subscribe(() => undefined);

  receive(frame("caught_up", {}, null));
  receive(frame("caught_up", {}, null));

  await vi.waitFor(() => expect(cache.getQueryData(["n"])).toBe(2));
  unsubscribe();
});
