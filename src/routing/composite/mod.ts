export { routeComposite } from "./composite.ts";
