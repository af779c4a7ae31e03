extends RefCounted
## Matches Godot's locales to the names of a chart's languages, such as "fr", "pt_BR" or "french".


## Empty if none is in the locale's language.
static func closest(locale: String, languages: Array[String]) -> String:
	var english_name := TranslationServer.get_language_name(locale.get_slice("_", 0)).to_lower()
	var best := ""
	var best_score := 0
	for language in languages:
		var score := 1 if language.to_lower() == english_name else TranslationServer.compare_locales(locale, language)
		if score > best_score:
			best = language
			best_score = score
	return best
