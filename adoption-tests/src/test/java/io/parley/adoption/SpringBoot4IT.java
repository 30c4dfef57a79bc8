package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

class SpringBoot4IT extends SpringConformance {
    @Override
    String onVersion(String pom) {
        assertThat(pom).contains("<version>4.");
        return pom;
    }
}
