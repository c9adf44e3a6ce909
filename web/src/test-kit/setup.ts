/**
 * Stubs the browser for unit tests, which run in Node. What needs a real one is under
 * tests/browser.
 */
import { vi } from "vitest";

vi.stubGlobal("navigator", { language: "en-US", userAgent: "" });
