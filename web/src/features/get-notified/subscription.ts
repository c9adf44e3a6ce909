/** Turns this browser's notifications on and off. */
import { create } from "zustand";
import { api, ok } from "@/api";
import { personalKey, readStored, writeStored } from "@/sync/storage";
import workerUrl from "./worker?worker&url";

/**
 * Whether this browser can show notifications. They need HTTPS or loopback, and on an iPhone an
 * installed app.
 */
export const CAN_NOTIFY = "serviceWorker" in navigator && "Notification" in window;

/**
 * When notifications arrive. `open` means only while the app is open, because Web Push could not be
 * set up, and `cause` says why.
 */
export const useNotificationStatus = create<{ mode: "off" | "open" | "always"; cause?: unknown }>(
  () => ({
    mode: "off",
  }),
);

const enabledKey = (meId: string) => personalKey(meId, "notifications");

/**
 * Subscribes again if notifications are on. It runs at each start, because a browser may have
 * replaced its subscription.
 */
export async function resume(meId: string): Promise<void> {
  if (!CAN_NOTIFY) return;
  if (readStored(localStorage, enabledKey(meId)) && Notification.permission === "granted")
    await connect();
  else if (matchMedia("(display-mode: standalone)").matches) await register();
}

/** Asks for the browser's permission and subscribes. It returns whether permission was given. */
export async function turnOn(meId: string): Promise<boolean> {
  if ((await Notification.requestPermission()) !== "granted") return false;
  writeStored(localStorage, enabledKey(meId), true);
  await connect();
  return true;
}

export async function turnOff(meId: string): Promise<void> {
  await ok(api.DELETE("/push/subscription"));
  writeStored(localStorage, enabledKey(meId), undefined);
  useNotificationStatus.setState({ mode: "off", cause: undefined });
}

async function register(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register(workerUrl);
  return navigator.serviceWorker.ready;
}

async function connect(): Promise<void> {
  const registration = await register();
  useNotificationStatus.setState({ mode: "open" });
  try {
    const { public_key } = await ok(api.GET("/push/key"));
    const { endpoint = "", keys } = (await subscribe(registration, public_key)).toJSON();
    const body = { endpoint, p256dh: keys?.p256dh ?? "", auth: keys?.auth ?? "" };
    await ok(api.PUT("/push/subscription", { body }));
    if (useNotificationStatus.getState().mode === "open")
      useNotificationStatus.setState({ mode: "always" });
  } catch (cause) {
    useNotificationStatus.setState({ cause });
  }
}

async function subscribe({ pushManager }: ServiceWorkerRegistration, key: string) {
  const options = { userVisibleOnly: true, applicationServerKey: key };
  try {
    return await pushManager.subscribe(options);
  } catch (error) {
    // The browser holds one for another workspace's key.
    if (!(error instanceof DOMException && error.name === "InvalidStateError")) throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  }
}
