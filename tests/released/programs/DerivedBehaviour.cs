// What a Unity script may use of GoapBehaviour beyond the manual's sample. It only has to compile.
using Goap;
using UnityEngine;

public class DerivedBehaviour : GoapBehaviour
{
    protected override void Awake()
    {
        recordTo = "run.jsonl";
        base.Awake();
    }

    protected override void FixedUpdate() => base.FixedUpdate();

    protected override void OnDestroy() => base.OnDestroy();

    // A copy of GoapBehaviour loads in this way.
    public Domain Load() => new Domain(data: JsonUtility.FromJson<ExportData>(export.text));
}
