package io.github.uidkit.spring.internal.web;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import io.github.uidkit.spring.UidPublic;
import io.github.uidkit.spring.UidString;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.ConversionException;

/** {@code @Uid}, {@code @UidString} and {@code @UidPublic} for Jackson 2. */
public final class Jackson2 {
    private Jackson2() {}

    private static IdText text(BeanProperty property, @Nullable PublicTokens tokens) {
        return IdText.of(
                property.getAnnotation(UidString.class),
                property.getAnnotation(UidPublic.class),
                tokens,
                resolvable(property.getType()));
    }

    private static ResolvableType resolvable(JavaType type) {
        Class<?> raw = type.getRawClass();
        return raw.getTypeParameters().length == 1 && type.containedTypeCount() == 1
                ? ResolvableType.forClassWithGenerics(raw, resolvable(type.containedType(0)))
                : ResolvableType.forClass(raw);
    }

    /** Writes one property. */
    public static final class Writer extends JsonSerializer<Object> implements ContextualSerializer {
        @org.springframework.beans.factory.annotation.Autowired(required = false)
        @Nullable
        PublicTokens tokens;

        private IdText text = IdText.PLAIN;

        @Override
        public JsonSerializer<?> createContextual(SerializerProvider provider, BeanProperty property)
                throws JsonMappingException {
            if (IdText.isLeftToJackson(
                    property::getAnnotation, property.getType().getRawClass())) {
                return provider.findPrimaryPropertySerializer(property.getType(), property);
            }
            Writer bound = new Writer();
            bound.text = text(property, tokens);
            return bound;
        }

        @Override
        public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
            provider.defaultSerializeValue(text.write(value), json);
        }
    }

    /** Reads one property. */
    public static final class Reader extends JsonDeserializer<Object> implements ContextualDeserializer {
        @org.springframework.beans.factory.annotation.Autowired(required = false)
        @Nullable
        PublicTokens tokens;

        private IdText text = IdText.PLAIN;

        @Override
        public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
            Reader bound = new Reader();
            bound.text = text(property, tokens);
            return bound;
        }

        @Override
        public @Nullable Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
            try {
                return text.read(context.readValue(json, Object.class));
            } catch (IllegalArgumentException | ConversionException e) {
                return context.reportInputMismatch(this, "%s", e.getMessage());
            }
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            return text.nothing();
        }
    }
}
