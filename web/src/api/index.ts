/** The typed client for the server's HTTP API: `await ok(api.GET("/me"))`. */
import createClient from "openapi-fetch";
import type { ErrorBody, paths } from "./schema";

export type * from "./schema";

export const API_PREFIX = "/api/v1";

export const api = createClient<paths>({ baseUrl: API_PREFIX });

export class ApiError extends Error {
  constructor(
    /** The HTTP status, or 0 when no answer came from Ally. */
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same request could succeed later. */
  get retryable(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** Returns the body of a successful answer. Anything else throws an `ApiError`. */
export async function ok<Body>(
  request: Promise<{ data?: Body; error?: unknown; response: Response }>,
): Promise<Body> {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw new ApiError(0, "unreachable", String(cause));
  });
  if (response.ok) return data as Body;
  if (isErrorBody(error))
    throw new ApiError(response.status, error.error.code, error.error.message);
  // Ally words all its refusals, so this one comes from a proxy in front of it.
  const code = response.status === 413 ? "proxy_limit" : "unreachable";
  throw new ApiError(response.status, code, response.statusText);
}

/** Returns the `items` of a list route that needs no paging. */
export async function items<Item>(request: Parameters<typeof ok<{ items: Item[] }>>[0]) {
  return (await ok(request)).items;
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Whether an edit was refused because someone else changed the same field first. */
export function isClash(error: unknown): boolean {
  return error instanceof ApiError && error.code === "edit_clash";
}

function isErrorBody(body: unknown): body is ErrorBody {
  return typeof (body as Partial<ErrorBody> | undefined)?.error?.code === "string";
}
