// Stands in for jsr:@std/assert where JSR cannot be reached. Signatures and meanings are the same.
import nodeAssert, { AssertionError } from "node:assert/strict";
import { inspect } from "node:util";

export { AssertionError };

export function assert(value, message = "Expected a truthy value") {
  nodeAssert.ok(value, message);
}

export function assertFalse(value, message = "Expected a falsy value") {
  assert(!value, message);
}

export function assertEquals(actual, expected, message) {
  try {
    nodeAssert.deepEqual(actual, expected);
  } catch (error) {
    if (message) error.message = `${message}\n${error.message}`;
    throw error;
  }
}

export function assertNotEquals(actual, expected, message) {
  nodeAssert.notDeepEqual(actual, expected, message ?? `Expected other than ${inspect(expected)}`);
}

function relation(words, holds) {
  return (actual, expected, message) =>
    assert(
      holds(actual, expected),
      `Expected ${inspect(actual)} ${words} ${inspect(expected)}${message ? `: ${message}` : ""}`,
    );
}

export const assertMatch = relation("to match", (text, pattern) => pattern.test(text));
export const assertNotMatch = relation("not to match", (text, pattern) => !pattern.test(text));
export const assertStringIncludes = relation("to contain", (text, part) => text.includes(part));
export const assertGreater = relation("to be above", (a, b) => a > b);
export const assertGreaterOrEqual = relation("to be at least", (a, b) => a >= b);
export const assertLess = relation("to be below", (a, b) => a < b);
export const assertLessOrEqual = relation("to be at most", (a, b) => a <= b);
export const assertInstanceOf = relation("to be a", (value, type) => value instanceof type);

export function assertExists(value, message = "Expected a value") {
  assert(value !== undefined && value !== null, message);
}

function checkError(error, type, messagePart) {
  if (typeof type === "function") assertInstanceOf(error, type);
  if (messagePart) assertStringIncludes(error.message, messagePart);
  return error;
}

export function assertThrows(action, type, messagePart) {
  try {
    action();
  } catch (error) {
    return checkError(error, type, messagePart);
  }
  nodeAssert.fail("Expected the function to throw");
}

export function assertRejects(action, type, messagePart) {
  return action().then(
    () => nodeAssert.fail("Expected the function to reject"),
    (error) => checkError(error, type, messagePart),
  );
}
