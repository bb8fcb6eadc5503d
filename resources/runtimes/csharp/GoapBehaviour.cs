// An example for Unity, and the only file that knows of it. Derive from it, or copy it.
#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Goap
{
    public class GoapBehaviour : MonoBehaviour
    {
        [Tooltip("The JSON file that GOAP Editor exported.")]
        public TextAsset export = null;

        [Tooltip("If given, the run is recorded to this file, for the editor's Agents tab.")]
        public string recordTo = "";

        Recorder recorder;

        public World World { get; private set; }

        protected virtual void Awake()
        {
            enabled = false; // It stays so if the export cannot be loaded.
            World = new World(new Domain(JsonUtility.FromJson<ExportData>(export.text)));
            enabled = true;
            if (recordTo != "") recorder = new Recorder(World, recordTo);
        }

        protected virtual void FixedUpdate() => World.Tick();

        protected virtual void OnDestroy() => recorder?.Dispose();
    }
}
#endif
