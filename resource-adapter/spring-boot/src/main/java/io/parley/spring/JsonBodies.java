package io.parley.spring;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.parley.internal.JsonMappers;
import io.parley.internal.JsonMappers.Mapper;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** Has JSON bodies go through the application's own mapper, for as long as the application runs. */
final class JsonBodies implements AutoCloseable {
    private final Runnable takeBack;

    JsonBodies(ApplicationContext context) {
        ClassLoader loader = JsonBodies.class.getClassLoader();
        Optional<Mapper> own = Optional.empty();
        if (ClassUtils.isPresent("tools.jackson.databind.json.JsonMapper", loader)) {
            own = Jackson3.of(context);
        }
        if (own.isEmpty() && ClassUtils.isPresent("com.fasterxml.jackson.databind.ObjectMapper", loader)) {
            own = Jackson2.of(context);
        }
        takeBack = JsonMappers.lend(own.orElseGet(Missing::new));
    }

    @Override
    public void close() {
        takeBack.run();
    }

    private record Jackson3(JsonMapper mapper) implements Mapper {
        static Optional<Mapper> of(ApplicationContext context) {
            return Optional.ofNullable(context.getBeanProvider(JsonMapper.class).getIfUnique())
                    .map(Jackson3::new);
        }

        @Override
        public String write(Object value) {
            return mapper.writeValueAsString(value);
        }

        @Override
        public <T> @Nullable T read(String json, Class<T> type) {
            return mapper.readValue(json, type);
        }
    }

    private record Jackson2(ObjectMapper mapper) implements Mapper {
        static Optional<Mapper> of(ApplicationContext context) {
            return Optional.ofNullable(
                            context.getBeanProvider(ObjectMapper.class).getIfUnique())
                    .map(Jackson2::new);
        }

        @Override
        public String write(Object value) throws IOException {
            return mapper.writeValueAsString(value);
        }

        @Override
        public <T> @Nullable T read(String json, Class<T> type) throws IOException {
            return mapper.readValue(json, type);
        }
    }

    private static final class Missing implements Mapper {
        private static final String WHY = "the application has no Jackson mapper, or several and none primary;"
                + " add spring-boot-starter-json, or mark one @Primary.";

        @Override
        public String write(Object value) throws IOException {
            throw new IOException(WHY);
        }

        @Override
        public <T> @Nullable T read(String json, Class<T> type) throws IOException {
            throw new IOException(WHY);
        }
    }
}
