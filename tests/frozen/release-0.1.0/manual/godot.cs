using Goap;
using Godot;
using HospitalIds;

public partial class Ward : Node3D
{
    World world;

    public override void _Ready()
    {
        world = new World(Domain.FromJson(Godot.FileAccess.GetFileAsString("res://ai/Hospital.json")));
        world.Spawn(Kinds.Nurse).Tag = GetNode<Node3D>("Nurse");
        world.Spawn(Kinds.Patient).Tag = GetNode<Node3D>("Patient");
        world.Bind(Actions.WalkToPlace, new Hooks { Tick = Walk, Waits = true });
    }

    public override void _PhysicsProcess(double delta) => world.Tick();

    void Walk(Activity walk)
    {
        var body = (Node3D)walk.Agent.Tag;
        Vector3 place = GetNode<Node3D>(walk.Action.Arguments["place"]).Position;
        body.Position = body.Position.MoveToward(place, 0.05f);
        if (body.Position == place) walk.Succeed();
    }
}
