export { AnswerChecker } from "./answer_checker.ts";
export { SchemaValidator } from "./schema_validator.ts";
