package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;

@Tag("every-host")
class SpringBoot3IT extends SpringConformance {
    @Override
    String onVersion(String pom) {
        String older = pom.replaceFirst(
                "<version>4\\.[.0-9]+", "<version>" + System.getProperty("parley.build.spring-boot-3"));
        assertThat(older).contains("<version>3.5.");
        return older;
    }
}
