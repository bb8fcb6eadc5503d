// A binary heap of states: the most promising first, then the fewest steps, then the oldest.
using System;

namespace Goap
{
    internal sealed class OpenList
    {
        struct Entry
        {
            public long Promise;
            public int Steps, Node;

            public bool IsBefore(in Entry other) =>
                Promise != other.Promise ? Promise < other.Promise : Steps != other.Steps ? Steps < other.Steps : Node < other.Node;
        }

        public int Count;
        Entry[] entries = new Entry[64];

        public void Push(long promise, int steps, int node)
        {
            if (Count == entries.Length) Array.Resize(ref entries, 2 * Count);
            var entry = new Entry { Promise = promise, Steps = steps, Node = node };
            int hole = Count++;
            for (; hole > 0 && entry.IsBefore(entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
            {
                entries[hole] = entries[(hole - 1) / 2];
            }
            entries[hole] = entry;
        }

        public int Pop()
        {
            int node = entries[0].Node, hole = 0;
            Entry last = entries[--Count];
            for (int child = 1; child < Count; child = 2 * hole + 1)
            {
                if (child + 1 < Count && entries[child + 1].IsBefore(entries[child])) child++;
                if (!entries[child].IsBefore(last)) break;
                entries[hole] = entries[child];
                hole = child;
            }
            entries[hole] = last;
            return node;
        }
    }
}
