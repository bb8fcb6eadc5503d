using Goap;
using HospitalIds;
using UnityEngine;

public class Ward : GoapBehaviour
{
    public Transform nurse = null, patient = null;

    void Start()
    {
        World.Spawn(Kinds.Nurse).Tag = nurse;
        World.Spawn(Kinds.Patient).Tag = patient;
        World.Bind(Actions.WalkToPlace, new Hooks { Tick = Walk, Waits = true });
    }

    void Walk(Activity walk)
    {
        var body = (Transform)walk.Agent.Tag;
        Vector3 place = transform.Find(walk.Action.Arguments["place"]).position;
        body.position = Vector3.MoveTowards(body.position, place, 3 * Time.deltaTime);
        if (body.position == place) walk.Succeed();
    }
}
