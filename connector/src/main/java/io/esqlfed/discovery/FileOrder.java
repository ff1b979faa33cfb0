package io.esqlfed.discovery;

public enum FileOrder {
  ASC,
  DESC
}
