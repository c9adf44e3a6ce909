/** Whether frames are arriving. While they are not, what is cached may be behind. */
import { create } from "zustand";

export const useConnection = create(() => ({ dropped: false }));
