export { explainOutcome, isRefusal } from "./sentences.ts";
