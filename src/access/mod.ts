export { type Access, createAccess } from "./access.ts";
export { type Credential, isReadOnly } from "./credential.ts";
export type { Session } from "./logins.ts";
export { isLoopbackName } from "./network.ts";
export { resetPassword } from "./password_reset.ts";
export { readSetupToken } from "./setup_token.ts";
