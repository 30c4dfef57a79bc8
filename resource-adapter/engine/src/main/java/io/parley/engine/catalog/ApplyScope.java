package io.parley.engine.catalog;

import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.script.finding.Finding;
import java.util.Optional;
import java.util.function.Consumer;

/** How much of what scripts declare is to take the place of what is stored. */
public interface ApplyScope {
    /** All of it, as with {@code apply}. */
    ApplyScope EVERYTHING = new ApplyScope() {
        @Override
        public Optional<Definition> goal(
                ObjectKey key, Catalog stored, DeclaredDdl declared, Consumer<Finding> warnings) {
            return declared.draft().catalog().find(key);
        }

        @Override
        public BrokerIdentity broker(Catalog stored, DeclaredDdl declared, Consumer<Finding> warnings) {
            return declared.draft().catalog().broker();
        }
    };

    /** What an object that the scripts have been about is to be; empty if it is not to exist. */
    Optional<Definition> goal(ObjectKey key, Catalog stored, DeclaredDdl declared, Consumer<Finding> warnings);

    /** The same for the options of ALTER DATABASE. */
    BrokerIdentity broker(Catalog stored, DeclaredDdl declared, Consumer<Finding> warnings);
}
