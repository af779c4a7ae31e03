namespace Cuechart.Engine
{
    using System;
    using System.IO;
    using System.Runtime.CompilerServices;

    /// <summary>Gives a compiled chart the words and settings that its latest export left beside this file.</summary>
    internal static class LiveData
    {
        /// <summary>Gives the problem, or else nothing.</summary>
        public static string Reload(Link link, Chart chart)
        {
            Tables old = chart.Tables;
            string path = Path.Combine(ExportFolder(), $"_cuechart_link.{old.Key}.json");
            if (!File.Exists(path))
            {
                return $"{path} is missing. Export the chart again, or rebuild the game if its folder has moved";
            }
            Tables tables = chart.NewTables();
            try
            {
                var data = new JsonPart(Value.FromJson(File.ReadAllText(path)), "", new Sequence<string>());
                if (Core.ReadText(Core.PartNamed(data, "structure")) != old.Scripts.Structure && data.Damaged.Count == 0)
                {
                    return "more than its words and settings have changed, so rebuild the game to run the new chart";
                }
                Fill(tables, data);
                if (data.Damaged.Count > 0)
                {
                    return $"{path} is damaged at {data.Damaged[0]}. Export the chart again";
                }
            }
            catch (Exception error)
            {
                return $"{path} cannot be read ({error.Message}). Export the chart again";
            }
            tables.Pool = old.Pool;
            string problem = Core.ReplaceChart(link, tables);
            chart.Tables = problem == "" ? tables : old;
            return problem;
        }

        private static string ExportFolder([CallerFilePath] string thisFile = "") => Path.GetDirectoryName(thisFile) ?? "";

        private static void Fill(Tables tables, JsonPart data)
        {
            tables.Fingerprint = Core.ReadText(Core.PartNamed(data, "fingerprint"));
            ForEach(data, "TransitionRow", (id, row) => tables.TransitionsById[id].Name = Text(row, "name"));
            ForEach(data, "Phrase", (id, row) =>
            {
                Phrase phrase = tables.Phrases[id];
                phrase.Parts = Parts(Core.PartNamed(row, "parts"));
                phrase.Speaker = Text(row, "speaker");
                phrase.SpeakerId = Text(row, "speaker_id") ?? "";
                phrase.Expression = Text(row, "expression");
                phrase.Tags = Core.PartNamed(row, "tags") is { Value: { IsNull: false } } tags ? Core.ReadTexts(tags) : null;
            });
            ForEach(data, "VariableRow", (id, row) =>
            {
                VariableRow variable = tables.Variables[id];
                variable.Default = Core.ReadValue(Core.PartNamed(row, "default"));
                variable.Minimum = Primitives.NumberIn(Core.PartNamed(row, "minimum").Value);
                variable.Maximum = Primitives.NumberIn(Core.PartNamed(row, "maximum").Value);
                variable.Constant = Text(row, "constant") ?? "";
            });
            ForEach(data, "VariantRow", (id, row) =>
            {
                VariantRow variant = Array.Find(tables.Variants.ToArray(), each => each.Id == id);
                variant.Values = new Variables(tables.Slots);
                ForEach(row, "values", (setting, value) => variant.Values[setting] = Core.ReadValue(value));
            });
            tables.Languages.Clear();
            ForEach(data, "languages", (language, _) =>
            {
                var phrases = tables.Languages[language] = new Map<string, Sequence<Value>>();
                ForEach(Core.PartNamed(data, "languages"), language, (id, parts) => phrases[id] = Parts(parts));
            });
        }

        private static void ForEach(JsonPart owner, string name, Action<string, JsonPart> take)
        {
            JsonPart table = Core.PartNamed(owner, name);
            Map<string, JsonPart> rows = table.Value.IsNull ? new Map<string, JsonPart>() : Core.PartsByKey(table);
            foreach (string id in rows.SortedKeys())
            {
                take(id, rows[id]);
            }
        }

        private static string? Text(JsonPart row, string field) => Core.PartNamed(row, field).Value.Text;

        private static Sequence<Value> Parts(JsonPart parts) => Sequence<Value>.Of(Core.PartsInOrder(parts).ToArray(each => each.Value));
    }
}
