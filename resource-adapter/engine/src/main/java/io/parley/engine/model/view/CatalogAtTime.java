package io.parley.engine.model.view;

import io.parley.engine.model.definition.Catalog;

/** The definitions and the broker's time, as a query of the shell finds them. */
public record CatalogAtTime(Catalog catalog, long now) {}
