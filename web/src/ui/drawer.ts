/** Whether the sidebar is out, on screens too narrow to keep it in view. */
import { create } from "zustand";

/** `news`: whether something in it waits for the person. */
export const useDrawer = create(() => ({ open: false, hasUnread: false }));

export function setDrawerOpen(open: boolean): void {
  useDrawer.setState({ open });
}
