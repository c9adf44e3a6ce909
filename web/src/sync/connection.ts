/** Whether the event socket has dropped. While it has, what is cached may be behind. */
import { create } from "zustand";

export const useConnection = create(() => ({ dropped: false }));
