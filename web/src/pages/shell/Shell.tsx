/** The frame of a workspace: the sidebar, the open screen, and the live connection. */
import { Outlet, useRouter } from "@tanstack/react-router";
import { CloudOff } from "lucide-react";
import { lazy, useEffect, useLayoutEffect, type ReactNode } from "react";
import { revealsHistory } from "@/entities/conversations/reducers";
import { useMe } from "@/entities/members/queries";
import { useWorkspace } from "@/entities/workspace/queries";
import { useNotifications } from "@/features/get-notified/useNotifications";
import { setLocale } from "@/i18n/locale";
import { usePalette, usePaletteShortcut } from "@/pages/palette/open";
import { useEvents } from "@/sync/useEvents";
import { Button } from "@/ui/Button";
import { setDrawerOpen, useDrawer } from "@/ui/drawer";
import { Lazy } from "@/ui/Lazy";
import { Sidebar } from "./Sidebar";
import { useText } from "./strings";
import { useDrawerDot } from "./useDrawerDot";
import { useUpgrade } from "./useUpgrade";

const Drawer = lazy(() => import("./Drawer"));
const loadPalette = () => import("@/pages/palette/Palette");
const Palette = lazy(loadPalette);

export function Shell() {
  const t = useText();
  const me = useMe();
  const router = useRouter();
  const drawer = useDrawer();
  const palette = usePalette();
  const { offline } = useEvents({
    loadedAt: useWorkspace().position,
    outdatesCache: (frame) => revealsHistory(frame, me.id),
    onSignedOut: () => {
      void router.navigate({ to: "/sign-in", search: { next: router.state.location.href } });
    },
  });
  useLayoutEffect(() => setLocale(me), [me]);
  useEffect(() => router.subscribe("onBeforeNavigate", () => setDrawerOpen(false)), [router]);
  usePaletteShortcut(loadPalette);
  useNotifications();
  useDrawerDot(me.id);
  const { reloadHelps } = useUpgrade();

  return (
    <div className="flex min-h-0 grow">
      <div className="flex w-64 shrink-0 max-md:hidden">
        <Sidebar />
      </div>
      <Lazy>{drawer.open && <Drawer />}</Lazy>
      <Lazy>{palette.open && <Palette />}</Lazy>
      <main className="flex min-w-0 grow flex-col overflow-hidden bg-surface md:my-2 md:me-2 md:rounded-xl md:border md:shadow-control">
        <div role="status">
          {offline && (
            <Banner>
              <CloudOff />
              {t("offline")}
            </Banner>
          )}
          {reloadHelps && (
            <Banner>
              {t("incomplete")}
              <Button onClick={() => location.reload()}>{t("reload")}</Button>
            </Banner>
          )}
        </div>
        <div className="relative flex min-h-0 grow">
          <Outlet />
        </div>
      </main>
    </div>
  );
}

function Banner({ children }: { children: ReactNode }) {
  return (
    <p className="flex items-center justify-center gap-2 bg-warn-wash px-3 py-1 text-sm text-warn">
      {children}
    </p>
  );
}
