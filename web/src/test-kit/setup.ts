/** Unit tests run in Node. What needs a real browser is tested in one, under tests/browser. */
import { vi } from "vitest";

vi.stubGlobal("navigator", { language: "en-US", userAgent: "" });
