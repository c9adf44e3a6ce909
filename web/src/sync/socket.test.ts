import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Frame } from "@/api";
import { frame, message } from "@/test-kit/samples";
import { EventSocket } from "./socket";

let wires: Wire[];

class Wire {
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  close = vi.fn();

  constructor(readonly url: string) {
    wires.push(this);
  }
}

const handleFrame = (...frames: Frame[]) =>
  frames.forEach((next) => wires.at(-1)?.onmessage?.({ data: JSON.stringify(next) }));
const drop = (code = 1006) => wires.at(-1)?.onclose?.({ code });
const event = (position: number) => frame("message.created", message(position), position);
const caughtUp = (position: number) => frame("caught_up", { position }, null);

function connect() {
  const listener = {
    onFrame: vi.fn(),
    onDropped: vi.fn(),
    onOffline: vi.fn(),
    onGap: vi.fn(),
    onSignedOut: vi.fn(),
  };
  const socket = new EventSocket("ws://ally/events", 10, listener);
  socket.open();
  handleFrame(caughtUp(10));
  vi.clearAllMocks();
  return { ...listener, socket };
}

beforeEach(() => {
  wires = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Wire);
});
afterEach(() => vi.useRealTimers());

test("it resumes from the last event, and passes none on twice", () => {
  const { onFrame } = connect();
  handleFrame(event(12), caughtUp(12));

  drop();
  vi.advanceTimersByTime(250);
  handleFrame(event(12), event(15), caughtUp(15));

  expect(wires[1]?.url).toContain("after=12");
  expect(onFrame.mock.calls.flat()).toEqual([event(12), event(15), caughtUp(15)]);
});

test("a short outage is not announced", () => {
  const { onOffline } = connect();

  drop();
  vi.advanceTimersByTime(4_900);
  handleFrame(caughtUp(10));
  vi.advanceTimersByTime(10_000);

  expect(onOffline).not.toHaveBeenCalledWith(true);
});

test("five seconds without a connection is offline, however many attempts fail meanwhile", () => {
  const { onOffline } = connect();

  for (let second = 0; second < 5; second++) {
    drop();
    vi.advanceTimersByTime(1_000);
  }

  expect(onOffline.mock.calls).toEqual([[true]]);
});

test("a socket that goes silent is replaced", () => {
  connect();

  vi.advanceTimersByTime(51_000);

  expect(wires[0]?.close).toHaveBeenCalled();
  expect(wires).toHaveLength(2);
});

test("after a sleep, a socket that has been silent for too long is replaced at once", () => {
  const { socket } = connect();
  vi.setSystemTime(Date.now() + 60_000); // No timer runs while a phone sleeps.

  socket.wake();
  vi.advanceTimersByTime(250);

  expect(wires).toHaveLength(2);
});

test("after a short sleep, a socket is replaced when the server's next word is overdue", () => {
  const { socket } = connect();
  vi.setSystemTime(Date.now() + 15_000);

  socket.wake();
  vi.advanceTimersByTime(9_000);
  expect(wires).toHaveLength(1);
  vi.advanceTimersByTime(1_250);

  expect(wires).toHaveLength(2);
});

test("after a sleep, a socket that still speaks is kept", () => {
  const { socket } = connect();
  vi.setSystemTime(Date.now() + 15_000);

  socket.wake();
  handleFrame(caughtUp(10));
  vi.advanceTimersByTime(45_000);

  expect(wires).toHaveLength(1);
});

test("too far behind, it reports the gap and goes on from the present", () => {
  const { onGap } = connect();

  handleFrame(frame("reload", { position: 90_000 }, null));
  drop(4409);
  vi.advanceTimersByTime(250);

  expect(onGap).toHaveBeenCalledOnce();
  expect(wires[1]?.url).toContain("after=90000");
});

test("once signed out, it stops trying", () => {
  const { onSignedOut } = connect();

  drop(4401);
  vi.advanceTimersByTime(120_000);

  expect(onSignedOut).toHaveBeenCalledOnce();
  expect(wires).toHaveLength(1);
});
