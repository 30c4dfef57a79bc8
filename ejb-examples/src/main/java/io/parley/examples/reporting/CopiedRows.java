package io.parley.examples.reporting;

import java.util.List;

/** Which rows a reply is about. */
public record CopiedRows(Table table, List<Long> ids) {}
