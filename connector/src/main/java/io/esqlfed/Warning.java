package io.esqlfed;

import java.io.Serializable;

/** Reports a problem that leaves results correct. The code is a stable name in snake case. */
public record Warning(String code, String message) implements Serializable {}
