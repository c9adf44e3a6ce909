/** Starts the app. */
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { router } from "@/pages/router";
import { cache } from "@/sync/cache";
import { allowFocusOnPress } from "@/ui/focus";
import "@/ui/theme.css";

document.body.addEventListener("pointerdown", allowFocusOnPress, { capture: true });

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
