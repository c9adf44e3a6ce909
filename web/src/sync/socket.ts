/**
 * The WebSocket that receives the server's events. It reconnects by itself and resumes where it
 * stopped.
 */
import type { Frame } from "@/api";

const CLOSED_SIGNED_OUT = 4401;
const OFFLINE_AFTER_MS = 5_000;
// The server speaks every 20 seconds, so a longer silence means that the connection has died.
const DEAD_AFTER_MS = 50_000;
const OVERDUE_AFTER_MS = 25_000;
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 5_000;

interface SocketListener {
  /**
   * Called for each event once, in order; for each signal; and with `caught_up` once for each
   * connection.
   */
  onFrame(frame: Frame): void;
  /**
   * Called when the connection drops, and again with each failed attempt. A `caught_up` frame means
   * that it is back.
   */
  onDropped(): void;
  onOffline(offline: boolean): void;
  /** Called when events were skipped. Frames then go on from the present. */
  onGap(): void;
  onSignedOut(): void;
}

export class EventSocket {
  private socket?: WebSocket;
  private failures = 0;
  private caughtUp = false;
  private heardAt = 0;
  /** Starts the next attempt, or while there is a socket, gives it up after a long silence. */
  private timer?: ReturnType<typeof setTimeout>;
  private offlineTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly url: string,
    private position: number,
    private readonly listener: SocketListener,
  ) {}

  /** Connects now, unless connected. */
  open(): void {
    if (this.socket) return;
    this.caughtUp = false;
    this.socket = new WebSocket(`${this.url}?signals=true&after=${this.position}`);
    this.socket.onmessage = (event) => this.handleFrame(JSON.parse(event.data as string) as Frame);
    this.socket.onclose = ({ code }) => {
      if (code !== CLOSED_SIGNED_OUT) {
        this.retry();
        return;
      }
      this.close();
      this.listener.onSignedOut();
    };
    this.startOfflineTimer();
    this.retryIfSilent();
  }

  /**
   * Call it when the page wakes or the network changes. A phone stops the timers of a page that
   * sleeps, and its socket can die unannounced, so the silence is measured by the clock.
   */
  wake(): void {
    if (this.socket) this.after(this.heardAt + OVERDUE_AFTER_MS - Date.now(), () => this.retry());
    else this.open();
  }

  close(): void {
    this.disconnect();
    clearTimeout(this.timer);
    clearTimeout(this.offlineTimer);
  }

  private handleFrame(frame: Frame): void {
    this.retryIfSilent();
    if (frame.type === "reload") {
      this.position = frame.data.position;
      this.listener.onGap();
    } else if (frame.type === "caught_up") {
      this.position = Math.max(this.position, frame.data.position);
      if (!this.caughtUp) this.markCaughtUp(frame);
    } else if (frame.position === null || frame.position > this.position) {
      this.position = frame.position ?? this.position;
      this.listener.onFrame(frame);
    }
  }

  private markCaughtUp(caughtUp: Frame): void {
    this.caughtUp = true;
    this.failures = 0;
    clearTimeout(this.offlineTimer);
    this.offlineTimer = undefined;
    this.listener.onOffline(false);
    this.listener.onFrame(caughtUp);
  }

  private retry(): void {
    this.disconnect();
    this.listener.onDropped();
    this.startOfflineTimer();
    // The jitter keeps a restarted server from meeting all its clients at once.
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, MAX_RETRY_MS);
    this.after(longest * (0.5 + Math.random() / 2), () => this.open());
  }

  private disconnect(): void {
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private startOfflineTimer(): void {
    this.offlineTimer ??= setTimeout(() => this.listener.onOffline(true), OFFLINE_AFTER_MS);
  }

  private retryIfSilent(): void {
    this.heardAt = Date.now();
    this.after(DEAD_AFTER_MS, () => this.retry());
  }

  private after(milliseconds: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}
