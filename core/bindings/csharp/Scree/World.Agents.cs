using System;

namespace Scree;

public sealed unsafe partial class World
{
    private static readonly uint AgentDefSize = (uint)sizeof(AgentDef);
    private AgentDef[] _agentDefs = [];

    public AgentKindId AddAgentKind(AgentKindDef def) =>
        Native.WorldAddAgentKind(_handle, &def, out AgentKindId id).Then(id);

    public AgentKindDef? AgentKind(AgentKindId id)
    {
        var def = new AgentKindDef();
        return Native.WorldAgentKind(_handle, id, ref def).IfFound(def);
    }

    /// <summary>Adds an actor that the step moves. It is a body too, so <see cref="Remove(BodyId)"/> ends it.</summary>
    public BodyId AddAgent(AgentDef def)
    {
        def._structSize = AgentDefSize;
        return Native.WorldAddAgent(_handle, &def, out BodyId id).Then(id);
    }

    /// <summary>Adds all or none. The ids are left empty, or as long as the definitions.</summary>
    public void AddAgents(ReadOnlySpan<AgentDef> defs, Span<BodyId> ids = default)
    {
        // As in AddItems, the elements of a new array lack only their size.
        if (_agentDefs.Length < defs.Length)
        {
            _agentDefs = new AgentDef[Math.Max(defs.Length, 2 * _agentDefs.Length)];
        }
        for (int index = 0; index < defs.Length; index++)
        {
            _agentDefs[index] = defs[index] with { _structSize = AgentDefSize };
        }
        fixed (AgentDef* firstDef = _agentDefs)
        fixed (BodyId* firstId = ids)
        {
            Native.WorldAddAgents(_handle, firstDef, (nuint)defs.Length, firstId, (nuint)ids.Length).Check();
        }
    }

    /// <summary>Null for a stale id, or a body that is no agent.</summary>
    public AgentState? Agent(BodyId id) => Native.WorldAgent(_handle, id, out AgentState state).IfFound(state);

    /// <summary>A body that is no agent throws.</summary>
    public bool SetAgent(BodyId id, AgentDef def)
    {
        def._structSize = AgentDefSize;
        return Native.WorldSetAgent(_handle, id, &def).Check();
    }

    /// <summary>Gives each its heading, and ends its goal. Stale ids are skipped.</summary>
    public void SteerAgents(ReadOnlySpan<BodyId> ids, ReadOnlySpan<Vec2> headings)
    {
        fixed (BodyId* firstId = ids)
        fixed (Vec2* firstHeading = headings)
        {
            Native.WorldSteerAgents(_handle, firstId, (nuint)ids.Length, firstHeading, (nuint)headings.Length).Check();
        }
    }

    /// <summary>Adds to each one's velocity: knock-back, or a jump. Stale ids are skipped.</summary>
    public void PushAgents(ReadOnlySpan<BodyId> ids, ReadOnlySpan<Vec2> velocities)
    {
        fixed (BodyId* firstId = ids)
        fixed (Vec2* firstVelocity = velocities)
        {
            Native.WorldPushAgents(_handle, firstId, (nuint)ids.Length, firstVelocity, (nuint)velocities.Length).Check();
        }
    }

    public GoalId AddGoal(GoalDef def) => Native.WorldAddGoal(_handle, &def, out GoalId id).Then(id);

    public bool SetGoalCenter(GoalId id, Vec2 center) => Native.WorldSetGoalCenter(_handle, id, center).Check();

    /// <summary>Its agents are left with no goal and no heading.</summary>
    public bool Remove(GoalId id) => Native.WorldRemoveGoal(_handle, id).Check();
}
