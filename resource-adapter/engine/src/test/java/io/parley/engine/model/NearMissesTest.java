package io.parley.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import org.junit.jupiter.api.Test;

class NearMissesTest {
    @Test
    void anAccentThatIsACharacterOfItsOwnIsNamed() {
        assertThat(NearMisses.hint(decomposed("Café"), List.of("Café")))
                .isEqualTo(" Did you mean 'Café'? At character 4 your name has U+0065 LATIN SMALL LETTER E and U+0301"
                        + " COMBINING ACUTE ACCENT, where 'Café' has U+00E9 LATIN SMALL LETTER E WITH ACUTE.");
    }

    @Test
    void manySuchAccentsStillFindTheName() {
        assertThat(NearMisses.hint(decomposed("Hétérogénéité"), List.of("Hétérogénéité")))
                .contains("Did you mean 'Hétérogénéité'?", "At character 2", "U+0301");
    }

    @Test
    void aLetterOfAnotherAlphabetAndACharacterThatShowsNothingAreNamed() {
        assertThat(NearMisses.hint("B" + Character.toString(0x430) + "nk", List.of("Bank")))
                .contains("has U+0430 CYRILLIC SMALL LETTER A, where 'Bank' has U+0061");
        assertThat(NearMisses.hint("Bank" + Character.toString(0x200B), List.of("Bank")))
                .contains("At character 5", "ZERO WIDTH SPACE, where 'Bank' has nothing.");
    }

    @Test
    void whatIsPlainToSeeIsNotSpelledOut() {
        assertThat(NearMisses.hint("Cafés", List.of("Café"))).isEqualTo(" Did you mean 'Café'?");
        assertThat(NearMisses.hint("Café", List.of("//été/Café"))).isEqualTo(" Did you mean '//été/Café'?");
    }

    private static String decomposed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFD);
    }
}
