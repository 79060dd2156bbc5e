export interface CallerRouter {
  route(request: unknown): Promise<unknown>;
}
