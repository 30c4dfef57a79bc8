package io.parley.console.page;

import io.parley.console.security.Operator;
import java.time.Duration;

/** What every page needs: the console's root, who is looking, and the age of its oldest figure. */
public record Frame(String root, Operator caller, Duration age) {}
