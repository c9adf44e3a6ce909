/** Whether the sidebar's drawer is open, on screens too narrow to keep the sidebar in view. */
import { create } from "zustand";

/** The drawer's state. `hasUnread` is whether something in it waits for the person. */
export const useDrawer = create(() => ({ open: false, hasUnread: false }));

export function setDrawerOpen(open: boolean): void {
  useDrawer.setState({ open });
}
