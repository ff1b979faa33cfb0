/** Serves the HTTP API, and the Datasets page that calls it. */
@NullMarked
package io.esqlfed.console.http;

import org.jspecify.annotations.NullMarked;
