/**
 * The service worker, which shows pushed notifications and an offline page. It caches nothing, so
 * it can serve neither stale data nor a stale app.
 */
import { showNotification, type PushPayload } from "./show";

// TypeScript cannot hold its types for workers and for pages in one program.
interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: ExtendableEvent;
  fetch: { request: Request; respondWith(answer: Promise<Response>): void };
  push: ExtendableEvent & { data: { json(): PushPayload } };
  notificationclick: ExtendableEvent & { notification: Notification };
}
interface Tab {
  focus(): Promise<unknown>;
  postMessage(path: string): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(options: { includeUncontrolled: boolean }): Promise<Tab[]>;
    openWindow(path: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(name: Name, on: (event: Events[Name]) => void): void;
};

const UNREACHABLE = navigator.language.startsWith("zh")
  ? `<html lang="zh-CN"><p>无法连接到 Ally，正在重试…`
  : `<html lang="en"><p>Ally cannot be reached. Trying again…`;
const OFFLINE_PAGE = `<!doctype html>${UNREACHABLE}<title>Ally</title>
<meta name="viewport" content="width=device-width"><meta http-equiv="refresh" content="5">
<style>html { color-scheme: light dark; font: 15px system-ui; text-align: center; margin-top: 40vh }</style>`;

self.addEventListener("install", (event) => event.waitUntil(self.skipWaiting()));

// An installed app has no reload button, so the browser's own error page would be a dead end.
self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  if (mode !== "navigate" || new URL(url).pathname.startsWith("/api/")) return;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  event.respondWith(fetch(event.request).catch(() => new Response(OFFLINE_PAGE, { headers })));
});

self.addEventListener("push", (event) => {
  event.waitUntil(showNotification(self.registration, event.data.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data as string));
});

async function open(path: string): Promise<unknown> {
  const [tab] = await self.clients.matchAll({ includeUncontrolled: true });
  if (!tab) return self.clients.openWindow(path);
  tab.postMessage(path);
  return tab.focus();
}
