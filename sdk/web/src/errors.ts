/** gRPC's status codes. */
export enum Code {
  OK,
  CANCELLED,
  UNKNOWN,
  INVALID_ARGUMENT,
  DEADLINE_EXCEEDED,
  NOT_FOUND,
  ALREADY_EXISTS,
  PERMISSION_DENIED,
  RESOURCE_EXHAUSTED,
  FAILED_PRECONDITION,
  ABORTED,
  OUT_OF_RANGE,
  UNIMPLEMENTED,
  INTERNAL,
  UNAVAILABLE,
  DATA_LOSS,
  UNAUTHENTICATED,
}

/** A call that was refused, or whose link was lost. Its message is one line for a user. */
export class CallError extends Error {
  override name = "CallError";

  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}
